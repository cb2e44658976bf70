package dev.holdfast.runtime.secrets;

import java.util.Arrays;
import java.util.List;

/** Recognizes the names of phone numbers, addresses, dates of birth and document numbers. */
final class PersonalNames {
  private static final String[] NUMBER_SUFFIXES = {
    "number", "num", "nbr", "no", "nr", "id", "code"
  };
  private static final String[] PHONE_ENDINGS = {
    "phone", "mobile", "msisdn", "telefon", "landline"
  };
  private static final String[] BIRTH_ENDINGS = {
    "birth",
    "birthdate",
    "birthday",
    "birthdt",
    "birthdatetime",
    "bornon",
    "bornat",
    "dateborn",
    "bday"
  };
  private static final String[] DOCUMENT_ENDINGS =
      ("passport driverlicense driverlicence driverslicense driverslicence drivinglicense"
              + " drivinglicence nationalid nationalinsurance nationalidentity"
              + " nationalidentification taxid taxpayerid taxidentification taxidentifier idcard"
              + " identitycard governmentid residencepermit socialsecurity socialinsurance")
          .split(" ");
  private static final String[] STREET_ENDINGS = {
    "street",
    "streetaddress",
    "streetaddr",
    "streetname",
    "streetline",
    "addressline",
    "addrline",
    "streetandnumber"
  };
  private static final List<String> PHONE_WORDS = split("tel fax");
  private static final List<String> DOCUMENT_WORDS =
      split("nino tin itin cpf dni nif aadhaar pesel nhs");
  private static final List<String> BEFORE_PHONE_NUMBER = split("contact cell whatsapp sms");
  private static final List<String> BEFORE_DOCUMENT_NUMBER =
      split("license licence tax identity identification id document dl visa");
  private static final List<String> BEFORE_TECHNICAL_ADDRESS =
      split(
          "ip mac email memory remote local server host bind socket base wallet net inet web bus");

  private PersonalNames() {}

  /**
   * @param words of the name, in lower case, the last without its plural s or trailing digits
   */
  static Secrecy classify(List<String> words) {
    int lastIndex = words.size() - 1;
    String last = words.get(lastIndex);
    String before = lastIndex > 0 ? words.get(lastIndex - 1) : "";
    // Joined, so that dateOfBirth, DATE_OF_BIRTH and dateofbirth are alike.
    String joined = String.join("", words);
    if (last.equals("dob")
        || last.equals("born")
        || joined.equals("dob")
        || endsWithAny(joined, BIRTH_ENDINGS)) {
      return Secrecy.BIRTH_DATE;
    } else if (endsWithAny(joined, STREET_ENDINGS)) {
      return Secrecy.STREET;
    } else if (last.endsWith("address") || last.equals("addresse") || last.equals("addr")) {
      return BEFORE_TECHNICAL_ADDRESS.contains(before) ? Secrecy.NONE : Secrecy.ADDRESS;
    }
    Secrecy direct = classifyIdentifier(joined, last);
    for (int i = 0; direct == Secrecy.NONE && i < NUMBER_SUFFIXES.length; i++) {
      String suffix = NUMBER_SUFFIXES[i];
      if (last.endsWith(suffix)) {
        String noun =
            last.equals(suffix) ? before : last.substring(0, last.length() - suffix.length());
        direct =
            classifyNumberOf(joined.substring(0, joined.length() - suffix.length()), noun, suffix);
      }
    }
    return direct;
  }

  private static Secrecy classifyNumberOf(String joined, String noun, String suffix) {
    Secrecy secrecy = classifyIdentifier(joined, noun);
    if (suffix.equals("id") || suffix.equals("code")) {
      // A phoneId or a documentId is a database key.
      return secrecy == Secrecy.DOCUMENT ? secrecy : Secrecy.NONE;
    } else if (BEFORE_PHONE_NUMBER.contains(noun)) {
      return Secrecy.PHONE;
    }
    return BEFORE_DOCUMENT_NUMBER.contains(noun) ? Secrecy.DOCUMENT : secrecy;
  }

  private static Secrecy classifyIdentifier(String joined, String last) {
    if (PHONE_WORDS.contains(last) || endsWithAny(last, PHONE_ENDINGS)) {
      return Secrecy.PHONE;
    }
    return DOCUMENT_WORDS.contains(last) || endsWithAny(joined, DOCUMENT_ENDINGS)
        ? Secrecy.DOCUMENT
        : Secrecy.NONE;
  }

  private static boolean endsWithAny(String name, String[] endings) {
    for (String ending : endings) {
      if (name.endsWith(ending)) {
        return true;
      }
    }
    return false;
  }

  private static List<String> split(String words) {
    return Arrays.asList(words.split(" "));
  }
}
