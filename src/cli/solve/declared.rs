//! `slopes solve` for system files.

use super::Arguments;
use crate::session::{Answer, Session};

pub fn run(
    _path: &std::path::Path,
    _arguments: &Arguments,
    _session: &Session,
) -> slopes::Result<Answer> {
    Err(slopes::Error::input("system files cannot be solved yet"))
}
