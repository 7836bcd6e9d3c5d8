//! The voice library.
