//! `slopes solve` for families.

use super::Arguments;
use crate::session::{Answer, Session};

pub fn run(
    _family: slopes::game::Family,
    _arguments: &Arguments,
    _session: &Session,
) -> slopes::Result<Answer> {
    Err(slopes::Error::input("families cannot be solved yet"))
}
