//! What a curve's own values say about it, with no play.

use particle_core::model::{Curve, Interp};

/// The values that it passes through, in order.
fn values(curve: &Curve) -> Vec<f64> {
    let mut keys = curve.keys.clone();
    keys.sort_by(|a, b| a.at.total_cmp(&b.at));
    match curve.interp {
        _ if !keys.is_empty() => keys.iter().map(|key| key.value).collect(),
        Interp::Constant => vec![curve.from],
        _ => vec![curve.from, curve.to],
    }
}

pub fn least(curve: &Curve) -> f64 {
    values(curve).into_iter().fold(f64::MAX, f64::min)
}

pub fn most(curve: &Curve) -> f64 {
    values(curve).into_iter().fold(f64::MIN, f64::max)
}

pub fn last(curve: &Curve) -> f64 {
    values(curve).pop().unwrap_or_default()
}
