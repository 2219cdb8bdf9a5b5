//! The name that the user probably meant.

/// The candidate nearest to `name`, if one is near enough to be a slip. Of equally near ones the
/// alphabetically first wins, so the order of the candidates doesn't matter.
pub(crate) fn closest<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    const LONGEST: usize = 100;
    if name.len() > LONGEST {
        return None;
    }
    let most = (name.len() / 3).min(3);
    let mut best = None;
    for candidate in candidates {
        if candidate != name
            && !candidate.is_empty()
            && candidate.len().abs_diff(name.len()) <= most
        {
            let ranked = (distance(name.as_bytes(), candidate.as_bytes()), candidate);
            if ranked.0 <= most && best.is_none_or(|best| ranked < best) {
                best = Some(ranked);
            }
        }
    }
    best.map(|(_, candidate)| candidate)
}

/// The insertions, deletions, replacements and swaps of neighbours from one text to the other.
/// Letter case is free.
fn distance(from: &[u8], to: &[u8]) -> usize {
    let same = |i: usize, j: usize| from[i - 1].eq_ignore_ascii_case(&to[j - 1]);
    let width = to.len() + 1;
    let mut costs: Vec<usize> = (0..width).collect();
    for i in 1..=from.len() {
        costs.push(i);
        for j in 1..width {
            let here = i * width + j;
            let mut cost = costs[here - width - 1] + usize::from(!same(i, j));
            cost = cost.min(costs[here - 1] + 1).min(costs[here - width] + 1);
            if i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j) {
                cost = cost.min(costs[here - 2 * width - 2] + 1);
            }
            costs.push(cost);
        }
    }
    costs[costs.len() - 1]
}

#[cfg(test)]
mod tests {
    use super::closest;

    #[test]
    fn finds_slips_and_nothing_else() {
        let known = ["normalize", "color", "x", "gl_FragCoord"];
        assert_eq!(closest("normalise", known), Some("normalize"));
        assert_eq!(closest("colro", known), Some("color"));
        assert_eq!(closest("gl_fragcoord", known), Some("gl_FragCoord"));
        assert_eq!(closest("X", known), Some("x"));
        assert_eq!(closest("y", known), None);
        assert_eq!(closest("depth", known), None);
    }
}
