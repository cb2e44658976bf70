package dev.holdfast.golden;

import dev.holdfast.core.settings.SecretMasker;
import dev.holdfast.golden.cases.CommentRule;
import dev.holdfast.golden.compare.Filter;
import dev.holdfast.suite.report.CaseLists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How every case of a run is read and judged.
 *
 * @param status expected of the cases that state none and expect no error
 */
record Rules(
    List<CommentRule> comments,
    boolean allowNoComments,
    List<Filter> filters,
    @Nullable Integer status,
    CaseLists lists,
    boolean fork,
    SecretMasker masker) {}
