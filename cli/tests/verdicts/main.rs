//! From a running JVM to the report: each null has one cause, with the right owner and the right birthplace.
#![cfg(target_os = "linux")]

mod forms;
mod generator;
mod parts;
mod random;
mod report;
mod tools;
