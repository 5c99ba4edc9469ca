/**
 * Records violations and follows nulls. Nothing here is for programs to call.
 *
 * <p>It is a package of its own, so that the agent's classes stay within reach of a program that has an older version
 * of {@code nullrtc.runtime} on its class path.
 */
package nullrtc.runtime.internal;
