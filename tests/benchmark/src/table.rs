//! The rows, as Markdown.

use std::time::Duration;

#[derive(Clone, Copy)]
pub enum Goal {
    AtLeast(f64),
    AtMost(f64),
    None,
}

pub fn heading() {
    println!("| What | Figures | Ratio | Goal | Met |\n|---|---|---|---|---|");
}

pub fn row(what: &str, figures: &str, ratio: f64, goal: Goal) {
    let verdict = |is_met| if is_met { "yes" } else { "**no**" };
    let (goal, verdict) = match goal {
        Goal::AtLeast(least) => (format!("≥ {least}"), verdict(ratio >= least)),
        Goal::AtMost(most) => (format!("≤ {most}"), verdict(ratio <= most)),
        Goal::None => (String::new(), ""),
    };
    let digits = if ratio < 1.0 { 3 } else { 2 };
    println!("| {what} | {figures} | {ratio:.digits$} | {goal} | {verdict} |");
}

/// A row whose ratio is how many times as fast as `peer` we are. No shaders give no row.
pub fn race(what: &str, peer: &str, shaders: usize, [ours, theirs]: [Duration; 2], goal: Goal) {
    if shaders > 0 {
        let figures = format!("{shaders} shaders: {ours:.1?}, {peer} {theirs:.1?}");
        row(what, &figures, theirs.div_duration_f64(ours), goal);
    }
}
