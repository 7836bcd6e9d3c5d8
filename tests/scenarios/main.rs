//! Stories told on the real processes, started with an empty environment and talking only to loopback.

mod harness;

mod callers;
mod files;
mod mail;
mod operating;
mod renders;
mod sandbox;
mod shows;
mod sign_in;
mod supervision;
mod voices;
mod web;
