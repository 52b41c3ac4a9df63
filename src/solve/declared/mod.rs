//! Systems declared in a file.
