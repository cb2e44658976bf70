package optional;

/** The test deletes this class before the run. */
public class Absent {}
