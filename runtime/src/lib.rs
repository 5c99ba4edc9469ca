//! The Java parts of nullrtc, compiled from the top-level folder `java` at build time and carried in the binary.

/// The run-time library that classes instrumented with `--on-violation report` link against.
pub const LIBRARY_JAR: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/library.jar"));

/// The files of the agent, by the names under which it expects them in one folder.
pub const AGENT_FILES: &[(&str, &[u8])] = &[
    (AGENT_JAR, include_bytes!(concat!(env!("OUT_DIR"), "/agent.jar"))),
    ("nullrtc-runtime.jar", LIBRARY_JAR),
    ("forwarder.jar", include_bytes!(concat!(env!("OUT_DIR"), "/forwarder.jar"))),
];

/// The one of those files that `-javaagent` names.
pub const AGENT_JAR: &str = "nullrtc-agent.jar";
