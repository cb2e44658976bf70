package dev.holdfast.runtime.secrets;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Masks one text at a time, by its name, by what is known, and by the shapes in it. */
final class TextMasker {
  private static final int MAX_FORMS_BEFORE_ENCODED = 4000;

  private final SecretNames names;
  private final StandIns standIns = new StandIns();
  private final Shapes shapes = new Shapes(standIns);
  private final KnownSecrets known = new KnownSecrets();
  private final List<Pattern> rules = new ArrayList<>();
  private long replacements;

  TextMasker(SecretNames names, List<String> shapeRules) {
    this.names = names;
    for (String rule : shapeRules) {
      try {
        rules.add(Pattern.compile(rule));
      } catch (PatternSyntaxException e) {
        throw new IllegalArgumentException(
            "The secret shape " + rule + " is not a regular expression: " + e.getDescription(), e);
      }
    }
  }

  void expectUnmaskedInput() {
    standIns.expectUnmaskedInput();
  }

  long replacements() {
    return replacements;
  }

  void follow(String name, String value) {
    Secrecy secrecy = names.classify(name);
    // In the environment, a name such as STRIPE_KEY is evidence enough, unless it gives a file.
    boolean isLikely =
        secrecy == Secrecy.IF_RANDOM && value.length() >= 8 && !value.startsWith("/");
    learn(isLikely ? Secrecy.SECRET : secrecy, value, true);
  }

  void learn(Secrecy secrecy, String text, boolean lasting) {
    if (secrecy.covers(text)) {
      remember(secrecy, text, lasting);
      return;
    }
    for (Assignments.Found found : Assignments.findIn(text, secrecy, names)) {
      remember(found.secrecy, found.secret, lasting);
    }
    // A phone number or an address in a query string has its form only once it is decoded.
    if (text.indexOf('=') > 0 && (text.indexOf('%') > 0 || text.indexOf('+') > 0)) {
      for (Assignments.Found found :
          Assignments.findIn(UnescapedText.decodeUrl(text), secrecy, names)) {
        if (found.secrecy.isPersonal()) {
          remember(found.secrecy, found.secret, lasting);
        }
      }
    }
  }

  String mask(Secrecy secrecy, String text) {
    Edit edit = replaceAll(secrecy, text);
    replacements += edit.replacements;
    return edit.result();
  }

  Edit replaceKnown(String text) {
    Edit edit = new Edit(text);
    replaceKnownIn(edit);
    return edit;
  }

  Edit replaceAll(Secrecy secrecy, String text) {
    Edit edit = new Edit(text);
    if (secrecy.covers(text)) {
      edit.replace(0, createStandIn(secrecy, text));
    } else {
      for (Assignments.Found found : Assignments.findIn(text, secrecy, names)) {
        edit.replace(found.start, createStandIn(found.secrecy, found.secret));
      }
      replaceKnownIn(edit);
      shapes.replaceIn(edit);
      applyRules(edit);
    }
    return edit;
  }

  private void applyRules(Edit edit) {
    for (Pattern rule : rules) {
      Matcher matcher = rule.matcher(edit.text);
      int group = Math.min(matcher.groupCount(), 1);
      while (matcher.find()) {
        if (matcher.start(group) >= 0) {
          edit.replace(matcher.start(group), shapes.standInFor(matcher.group(group)));
        }
      }
    }
  }

  /** For a number or a date, which cannot hold a secret as a part. */
  String maskIfKnown(String text) {
    String standIn = known.findStandIn(text);
    replacements += standIn == null ? 0 : 1;
    return standIn == null ? text : standIn;
  }

  boolean hasForgotten() {
    return known.hasForgotten();
  }

  int getKnownCount() {
    return known.getAddedCount();
  }

  private void replaceKnownIn(Edit edit) {
    if (!known.isEmpty()) {
      known.replaceIn(edit);
      UnescapedText.replaceKnown(edit, known);
    }
  }

  private String createStandIn(Secrecy secrecy, String secret) {
    if (secrecy == Secrecy.PHONE) {
      return PhoneNumbers.createPlaceholder(secret, standIns);
    } else if (secrecy == Secrecy.BIRTH_DATE) {
      return Objects.requireNonNull(BirthDate.parse(secret)).createPlaceholder(standIns);
    } else if (secrecy == Secrecy.DOCUMENT) {
      return DocumentNumbers.createPlaceholder(secret, standIns);
    }
    return secrecy.isPersonal()
        ? StreetAddresses.createPlaceholder(secret, standIns)
        : shapes.standInFor(secret);
  }

  private void remember(Secrecy secrecy, String secret, boolean lasting) {
    // The password "password" would take the keys of maps with it.
    if (secret.equalsIgnoreCase("password") || secret.equalsIgnoreCase("secret")) {
      return;
    }
    String token =
        secret.startsWith("Bearer ") && !secrecy.isPersonal() ? secret.substring(7) : secret;
    if (known.findStandIn(token) != null) {
      return;
    }
    String standIn = createStandIn(secrecy, token);
    if (standIn.equals(token)) {
      return;
    }
    KnownSecrets.Adder forms = known.new Adder(lasting);
    forms.add(token, standIn);
    // As byte arrays show it.
    String bytes = new String(token.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    String bytesStandIn = bytes.equals(token) ? standIn : shapes.standInFor(bytes);
    forms.add(bytes, bytesStandIn);
    // In another case, a plain word is more likely a keyword or a constant than the secret.
    if (secrecy.isPersonal() || !Chars.digitsOf(token).isEmpty()) {
      forms.add(token.toUpperCase(Locale.ROOT), standIn.toUpperCase(Locale.ROOT));
      forms.add(token.toLowerCase(Locale.ROOT), standIn.toLowerCase(Locale.ROOT));
    }
    // A table of people would fill the memory with these, and push out the plain forms.
    if (!secrecy.isPersonal() || known.getAddedCount() < MAX_FORMS_BEFORE_ENCODED) {
      EncodedForms.addTo(forms, bytes, bytesStandIn);
    }
    if (secrecy == Secrecy.PHONE) {
      PhoneNumbers.addOtherForms(token, standIn, forms);
    } else if (secrecy == Secrecy.BIRTH_DATE) {
      Objects.requireNonNull(BirthDate.parse(token)).addOtherForms(standIns, forms);
    } else if (secrecy == Secrecy.DOCUMENT) {
      forms.add(Chars.compact(token), Chars.compact(standIn));
    } else if (secrecy.isPersonal()) {
      StreetAddresses.addOtherForms(token, standIn, forms);
    }
  }
}
