package dev.holdfast.check.compile;

/**
 * One class file.
 *
 * @param source the path of the file that it was compiled from
 * @param content a fingerprint of its bytes
 * @param api a fingerprint of what other files can see of it, or 0 if they cannot
 * @param standsAlone whether it could be a test class: concrete, and with no outer object
 */
public record CompiledClass(String source, long content, long api, boolean standsAlone) {}
