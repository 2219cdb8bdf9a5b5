//! The rows, as Markdown.

use std::time::Duration;

pub fn heading() {
    println!("| What | Figures | Ratio |\n|---|---|---|");
}

pub fn row(what: &str, figures: &str, ratio: f64) {
    let digits = if ratio < 1.0 { 3 } else { 2 };
    println!("| {what} | {figures} | {ratio:.digits$} |");
}

pub fn row_without_ratio(what: &str, figures: &str) {
    println!("| {what} | {figures} | |");
}

/// A row whose ratio is how many times as fast as `peer` we are. No shaders give no row.
pub fn race(what: &str, peer: &str, shaders: usize, [ours, theirs]: [Duration; 2]) {
    if shaders > 0 {
        let figures = format!("{shaders} shaders: {ours:.1?}, {peer} {theirs:.1?}");
        row(what, &figures, theirs.div_duration_f64(ours));
    }
}
