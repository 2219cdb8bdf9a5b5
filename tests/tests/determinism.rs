//! What a shader compiles to depends neither on what was compiled before, nor on the threads.

use std::path::Path;

use shaderc_rs_core::embed::{Batch, Defines, Project, Threads, fingerprint};
use shaderc_rs_core::{Error, Optimize, Options, Shader, Target};

const CASES: usize = 150;

/// A case and its level of optimisation.
type Job = (String, Optimize);

/// The words, of which a failure has none, and the messages.
type Outcome = (Vec<u32>, String);

fn cases() -> Project {
    Project {
        root: Path::new(env!("CARGO_MANIFEST_DIR")).join("cases"),
        ..Project::default()
    }
}

fn shuffled<T: std::hash::Hash>(mut items: Vec<T>, seed: u64) -> Vec<T> {
    items.sort_by_cached_key(|item| fingerprint(&(seed, item)));
    items
}

/// The cases that meet a limit are left out: they take long on purpose.
fn jobs(project: &Project, count: usize) -> Vec<Job> {
    let paths = shader_tests::case::find(&project.root);
    let names = paths.iter().map(|path| project.name(path));
    let mut names = Vec::from_iter(names.map(|name| name.display().to_string()));
    names.retain(|name| !name.contains("endless"));
    let chosen = shuffled(names, 0).into_iter().take(count);
    let levels = [Optimize::None, Optimize::Performance];
    Vec::from_iter(chosen.flat_map(|name| levels.map(|level| (name.clone(), level))))
}

fn compile(batch: &Batch, (name, level): &Job, variants: &[Defines]) -> Vec<Outcome> {
    let options = Options::new().target(Target::Vulkan1_3).optimize(*level);
    let outcome = |result: Result<Shader, Error>| match result {
        Ok(shader) => (shader.words().to_vec(), format!("{:?}", shader.warnings())),
        Err(error) => (Vec::new(), error.to_string()),
    };
    let all = batch.variants(name, None, &options, variants);
    all.into_iter().map(|made| outcome(made.0)).collect()
}

/// In a build and on a thread of its own.
fn alone(project: &Project, job: &Job, defines: &Defines) -> Outcome {
    Threads::with_stack(&|| {
        let batch = Batch::on(project, Threads::at_most(1));
        compile(&batch, job, std::slice::from_ref(defines)).remove(0)
    })
}

#[test]
fn the_order_and_the_threads_make_no_difference() {
    let project = &cases();
    let jobs = jobs(project, CASES);
    let expected = Vec::from_iter(jobs.iter().map(|job| alone(project, job, &Vec::new())));
    let failures = expected.iter().filter(|it| it.0.is_empty()).count();
    assert!(
        (CASES / 4..CASES * 3 / 2).contains(&failures),
        "{failures} fail"
    );

    for (seed, threads) in [(1, 1), (2, 2), (3, 7)] {
        let order = shuffled(Vec::from_iter(0..jobs.len()), seed);
        let batch = Batch::on(project, Threads::at_most(threads));
        let one = |&index: &usize| compile(&batch, &jobs[index], &[Vec::new()]).remove(0);
        let found = Threads::with_stack(&|| batch.threads.map(&order, &one));
        for (index, found) in order.into_iter().zip(found) {
            let job = &jobs[index];
            assert!(found == expected[index], "{job:?} on {threads} threads");
        }
    }
}

/// Whichever thread comes first compiles for all variants that are alike. The words of the unread
/// values are interned before any of the shader's, and so change the number of each name.
#[test]
fn a_variant_is_what_it_would_be_alone() {
    let values = [
        None,
        Some("w z y x main result i"),
        Some("a b c value 2 float"),
    ];
    let variants = values.map(|value| vec![("UNREAD".to_owned(), value.map(str::to_owned))]);
    let project = &cases();
    let batch = Batch::on(project, Threads::at_most(3));
    for job in jobs(project, CASES / 4) {
        let together = Threads::with_stack(&|| compile(&batch, &job, &variants));
        for (defines, found) in variants.iter().zip(together) {
            assert!(
                found == alone(project, &job, defines),
                "{job:?} with {defines:?}"
            );
        }
    }
}
