//! The functions of whole vectors and matrices. A matrix is its columns, each of `size` numbers.
//!
//! Inline SPIR-V can give an instruction any operands. For the wrong ones, the result is empty.

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub(super) fn scaled(a: &[f64], factor: f64) -> Vec<f64> {
    a.iter().map(|a| a * factor).collect()
}

pub(super) fn minus(a: &[f64], b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a - b).collect()
}

pub(super) fn length(a: &[f64]) -> f64 {
    dot(a, a).sqrt()
}

pub(super) fn cross(a: &[f64], b: &[f64]) -> Vec<f64> {
    match (a, b) {
        ([ax, ay, az], [bx, by, bz]) => {
            vec![ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx]
        }
        _ => Vec::new(),
    }
}

pub(super) fn face_forward(normal: &[f64], incident: &[f64], reference: &[f64]) -> Vec<f64> {
    let faces = dot(reference, incident) < 0.0;
    scaled(normal, if faces { 1.0 } else { -1.0 })
}

pub(super) fn reflect(incident: &[f64], normal: &[f64]) -> Vec<f64> {
    minus(incident, &scaled(normal, 2.0 * dot(normal, incident)))
}

pub(super) fn refract(incident: &[f64], normal: &[f64], eta: &[f64]) -> Vec<f64> {
    let (eta, cosine) = (eta[0], dot(normal, incident));
    match 1.0 - eta * eta * (1.0 - cosine * cosine) {
        ..0.0 => vec![0.0; incident.len()],
        k => minus(
            &scaled(incident, eta),
            &scaled(normal, eta * cosine + k.sqrt()),
        ),
    }
}

pub(super) fn outer_product(a: &[f64], b: &[f64]) -> Vec<f64> {
    b.iter().flat_map(|&b| scaled(a, b)).collect()
}

pub(super) fn transpose(matrix: &[f64], size: usize) -> Vec<f64> {
    (0..size)
        .flat_map(|row| matrix[row..].iter().step_by(size).copied())
        .collect()
}

pub(super) fn determinant(matrix: &[f64], size: usize) -> Vec<f64> {
    Vec::from_iter((matrix.len() == size * size).then(|| expand(matrix, size)))
}

pub(super) fn inverse(matrix: &[f64], size: usize) -> Vec<f64> {
    let [determinant] = determinant(matrix, size)[..] else {
        return Vec::new();
    };
    let entry = |at| cofactor(matrix, size, at % size, at / size) / determinant;
    (0..matrix.len()).map(entry).collect()
}

/// A determinant, by Laplace's expansion.
fn expand(matrix: &[f64], size: usize) -> f64 {
    match size {
        0 => 1.0,
        _ => (0..size)
            .map(|row| matrix[row] * cofactor(matrix, size, 0, row))
            .sum(),
    }
}

fn cofactor(matrix: &[f64], size: usize, column: usize, row: usize) -> f64 {
    let kept = (0..matrix.len()).filter(|at| at / size != column && at % size != row);
    let minor = expand(&kept.map(|at| matrix[at]).collect::<Vec<_>>(), size - 1);
    if (column + row).is_multiple_of(2) {
        minor
    } else {
        -minor
    }
}
