package org.apache.log4j;

import java.net.InetAddress;
import java.net.UnknownHostException;

/** Like a logging library, it asks for this host's name. It does so only in a replay or a test. */
public class Log {
  public static boolean quiet;

  public static String line(String text) {
    try {
      return quiet ? text : InetAddress.getLocalHost() + text;
    } catch (UnknownHostException e) {
      return text;
    }
  }
}
