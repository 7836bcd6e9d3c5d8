//! The cast library.
