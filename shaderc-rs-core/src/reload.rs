//! Compiles a shader again, in the running program, when its files change.
//!
//! The option `hot_reload` gives a generated module a `RECIPE`. That is only text, so a program
//! that does not depend on this crate carries no compiler.
//!
//! ```no_run
//! # mod sky { pub const SPIRV: &[u32] = &[]; pub const RECIPE: &[&str] = &[]; }
//! # fn rebuild_pipeline(_: &[u32]) {}
//! use shaderc_rs_core::reload::Watcher;
//!
//! let mut watcher = Watcher::new(sky::SPIRV, sky::RECIPE)?;
//! loop {
//!     match watcher.poll() {
//!         Ok(true) => rebuild_pipeline(watcher.words()),
//!         Ok(false) => {}
//!         Err(error) => eprintln!("{error}"),
//!     }
//!     // Draw a frame.
//! }
//! # Ok::<(), shaderc_rs_core::Error>(())
//! ```

use std::borrow::Cow;
use std::time::{Duration, Instant};

use crate::diagnostic::Message;
use crate::embed::{Batch, Input, Recipe, Threads, facts, failure, messages};
use crate::{Error, Shader};

/// How long a file may be gone or empty while an editor saves it.
const SAVING_TIME: Duration = Duration::from_millis(500);

/// Watches one shader and all that it includes.
#[derive(Debug)]
pub struct Watcher {
    recipe: Recipe,
    words: Cow<'static, [u32]>,
    warnings: Vec<Message>,
    /// Of the last compilation. Empty before the first.
    inputs: Vec<Input>,
    saving_since: Option<Instant>,
}

impl Watcher {
    /// Takes a module's `SPIRV` and `RECIPE`, or its `spirv(variant)` and `recipe(variant)`.
    ///
    /// # Errors
    ///
    /// If another version of the compiler made the recipe.
    pub fn new(words: &'static [u32], recipe: &[&str]) -> Result<Self, Error> {
        let problem = || failure(messages::foreign_recipe());
        Ok(Self {
            recipe: Recipe::parse(recipe).ok_or_else(problem)?,
            words: Cow::Borrowed(words),
            warnings: Vec::new(),
            inputs: Vec::new(),
            saving_since: None,
        })
    }

    /// The last good module.
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// The warnings that came with [`Self::words`] in the last reload.
    pub fn warnings(&self) -> &[Message] {
        &self.warnings
    }

    /// Compiles the shader if a file has changed, with the options of the build, and tells whether
    /// [`Self::words`] are new. Otherwise it only looks at the time and size of each file, which is
    /// cheap enough for every frame.
    ///
    /// # Errors
    ///
    /// Once for each edit that does not compile, or that no longer fits the generated Rust code.
    pub fn poll(&mut self) -> Result<bool, Error> {
        if !self.inputs.is_empty() && self.inputs.iter_mut().all(Input::is_fresh)
            || self.is_being_saved()
        {
            return Ok(false);
        }
        let Recipe {
            project,
            name,
            settings,
            ..
        } = &self.recipe;
        let (batch, options) = (
            Batch::on(project, Threads::at_most(1)),
            settings.resolve().options,
        );
        let (result, inputs) = batch
            .variants(name, None, &options, &[Vec::new()])
            .remove(0);
        self.inputs = inputs;
        let shader = result?;
        self.check(&shader)?;
        let is_new = *self.words != shader.words;
        (self.words, self.warnings) = (Cow::Owned(shader.words), shader.warnings);
        Ok(is_new)
    }

    fn is_being_saved(&mut self) -> bool {
        let is_void = |input: &Input| input.path.metadata().map_or(true, |file| file.len() == 0);
        let mut inputs = self.inputs.iter_mut();
        if inputs.any(|input| input.was_found() && is_void(input) && !input.is_fresh())
            && self.saving_since.get_or_insert_with(Instant::now).elapsed() < SAVING_TIME
        {
            return true;
        }
        self.saving_since = None;
        false
    }

    fn check(&self, shader: &Shader) -> Result<(), Error> {
        let Recipe {
            name, facts: known, ..
        } = &self.recipe;
        let mut new = facts(&shader.interface(), &|descriptor| descriptor.is_used);
        new.retain(|fact| !known.contains(fact));
        let Some(fact) = new.first() else {
            return Ok(());
        };
        let subject = |fact: &str| fact.split(':').next().map(str::to_owned);
        let old = known.iter().find(|old| subject(old) == subject(fact));
        Err(failure(messages::changed_interface(name, fact, old)))
    }
}
