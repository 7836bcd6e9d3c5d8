//! Stories told on the real processes, started with an empty environment and talking only to loopback.

mod harness;

mod access;
mod browser;
mod callers;
mod cloud_voices;
mod command;
mod comments;
mod console;
mod devices;
mod documents;
mod files;
mod joining;
mod keeping;
mod keys;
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
mod showrunner;
mod shows;
mod sign_in;
mod spending;
mod supervision;
mod takes;
mod voices;
mod web;
mod world;
mod writers_room;
