//! The units of one arm that may fire in a bound.

/// Battalions or batteries that fire alike.
pub(crate) struct Arm {
    pub(crate) is_artillery: bool,
    pub(crate) units: u32,
    pub(crate) poh: u32,
}
