//! The ink library.
