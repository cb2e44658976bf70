package dev.holdfast.core.project;

import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Encrypts a saved description, which holds the tests' system properties and environment, passwords
 * included. The key is the digest of the inputs that those values came from, and is stored nowhere.
 */
final class DescriptionCipher {
  private static final int NONCE_BYTES = 12;
  private static final int TAG_BITS = 128;

  private DescriptionCipher() {}

  static byte[] encrypt(byte[] plainText, byte[] key) {
    byte[] nonce = new byte[NONCE_BYTES];
    new SecureRandom().nextBytes(nonce);
    try {
      byte[] body = createCipher(Cipher.ENCRYPT_MODE, key, nonce).doFinal(plainText);
      byte[] message = Arrays.copyOf(nonce, NONCE_BYTES + body.length);
      System.arraycopy(body, 0, message, NONCE_BYTES, body.length);
      return message;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Empty if {@code message} is damaged, or was encrypted with another key. */
  static Optional<byte[]> decrypt(byte[] message, byte[] key) {
    if (message.length < NONCE_BYTES + TAG_BITS / Byte.SIZE) {
      return Optional.empty();
    }
    try {
      Cipher cipher = createCipher(Cipher.DECRYPT_MODE, key, message);
      return Optional.of(cipher.doFinal(message, NONCE_BYTES, message.length - NONCE_BYTES));
    } catch (GeneralSecurityException e) {
      return Optional.empty();
    }
  }

  private static Cipher createCipher(int mode, byte[] key, byte[] nonce)
      throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(
        mode, new SecretKeySpec(key, "AES"), new GCMParameterSpec(TAG_BITS, nonce, 0, NONCE_BYTES));
    return cipher;
  }
}
