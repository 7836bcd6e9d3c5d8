//! The screenplay library.
