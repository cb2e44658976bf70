package dev.holdfast.walk.web;

import dev.holdfast.core.BadInput;
import dev.holdfast.core.settings.SecretMasker;
import dev.holdfast.core.settings.Settings;
import dev.holdfast.walk.WalkSettings;
import dev.holdfast.walk.browser.Hosts;
import dev.holdfast.walk.browser.WriteConsent;
import dev.holdfast.walk.page.Replies;
import dev.holdfast.walk.page.Site;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the command line says about how to open a site.
 *
 * @param allowWrites whether state-changing requests may be sent to the starting origin
 * @param allowWritesTo other origins to which they may be sent
 * @param recordReplies a file to save the server's replies in
 * @param playReplies a file of replies to use in place of the server's
 */
public record WebOptions(
    List<String> allowHosts,
    boolean allowWrites,
    List<String> allowWritesTo,
    ConsentPrompt prompt,
    boolean headed,
    @Nullable Path recordReplies,
    @Nullable Path playReplies) {
  /** The hosts that the command line and the settings allow. */
  public Hosts hosts(WalkSettings walk) {
    return new Hosts(Stream.concat(allowHosts.stream(), walk.allowHosts().stream()).toList());
  }

  Site site(String url, Settings settings, @Nullable Instant clock) {
    if (recordReplies != null && playReplies != null) {
      throw new BadInput(
          "Replies cannot be recorded and played at once.",
          "Drop --record-replies or --play-replies.");
    }
    WalkSettings walk = WalkSettings.from(settings);
    Hosts hosts = hosts(walk);
    Replies replies =
        playReplies != null
            ? Replies.playing(playReplies)
            : recordReplies != null ? Replies.recording() : Replies.live();
    URI start = hosts.admit(url);
    WriteConsent consent =
        new WriteConsent(
            Stream.concat(allowWritesTo.stream(), walk.allowWritesTo().stream())
                .map(Hosts::parseOrigin)
                .toList(),
            prompt::askConsent);
    if (allowWrites || (walk.reset() != null && !walk.reset().isBlank())) {
      consent.allow(Hosts.originOf(start));
    }
    return new Site(
        start,
        hosts,
        consent,
        walk,
        settings.folder(),
        clock == null ? walk.startTime() : clock,
        replies,
        SecretMasker.of(settings)::mask,
        headed);
  }

  void saveReplies(Site site) {
    if (recordReplies != null) {
      site.replies().save(recordReplies);
    }
  }
}
