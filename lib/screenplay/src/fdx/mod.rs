//! Final Draft files, in and out. A show stores only Fountain, so an import is a conversion to Fountain text.

mod export;
mod import;
mod xml;

pub use export::to_fdx;
pub use import::to_fountain;
