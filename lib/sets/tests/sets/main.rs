mod documents;
mod headings;
mod pictures;
mod props_and_styles;
mod reference;
mod staging;
