//! The reading library.
