//! Stories told on the real processes, started with an empty environment and talking only to loopback.

mod harness;

mod access;
mod browser;
mod callers;
mod command;
mod comments;
mod console;
mod devices;
mod documents;
mod files;
mod joining;
mod keeping;
mod mail;
mod notifications;
mod operating;
mod packs;
mod playback;
mod quotas;
mod releases;
mod renders;
mod sandbox;
mod settings;
mod sharing;
mod shows;
mod sign_in;
mod supervision;
mod takes;
mod voices;
mod web;
mod world;
