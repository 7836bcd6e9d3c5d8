//! The paper library.
