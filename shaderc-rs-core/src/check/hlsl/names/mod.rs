//! What names mean.

mod lookup;
mod spaces;
mod unknown;

pub(super) use lookup::{Found, Named};
pub(super) use spaces::{Binding, Meaning, SpaceId, Spaces};

pub(super) type View = SpaceId;
