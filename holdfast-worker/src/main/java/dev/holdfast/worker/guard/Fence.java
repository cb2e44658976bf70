package dev.holdfast.worker.guard;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.ConnectException;
import java.net.DatagramPacket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps a real, running server from connecting to any host but this machine and those named. */
public final class Fence implements BiConsumer<Hook, @Nullable Object[]> {
  private final Set<String> allowed = new HashSet<>();
  private final Set<String> reported = ConcurrentHashMap.newKeySet();

  private Fence(List<String> hosts) {
    hosts.forEach(host -> allowed.add(host.toLowerCase(Locale.ROOT)));
  }

  /** The package jdk.internal.misc must be open to this class. */
  public static void raise(Instrumentation instrumentation, List<String> hosts) {
    String version = System.getProperty("java.specification.version");
    List<Hook> hooks = new ArrayList<>();
    hooks.add(
        new Hook("java/net/InetAddress", "getAddressesFromNameService(", Check.LOOK_UP, 1, true));
    hooks.add(new Hook("sun/nio/ch/Net", "connect(", Check.SOCKET, 0, true));
    hooks.add(new Hook("sun/nio/ch/DatagramChannelImpl", "send(", Check.SOCKET, 0, true));
    hooks.add(new Hook("java/net/DatagramSocket", "send(", Check.SOCKET, 0, true));
    if (Double.parseDouble(version) <= 17) {
      hooks.add(new Hook("java/net/AbstractPlainSocketImpl", "doConnect(", Check.SOCKET, 0, true));
    }
    if (File.separatorChar == '\\') {
      hooks.add(
          new Hook(
              "sun/nio/ch/WindowsAsynchronousSocketChannelImpl",
              "implConnect(",
              Check.SOCKET,
              0,
              false));
    }
    HookInstaller.install(instrumentation, hooks, new Fence(hosts));
  }

  @Override
  public void accept(Hook hook, @Nullable Object[] operands) {
    if (hook.check == Check.LOOK_UP) {
      String host = String.valueOf(operands[1]).toLowerCase(Locale.ROOT);
      if (!allowed.contains(host) && !isAskingItsOwnName()) {
        Fence.<RuntimeException>refuse(new UnknownHostException(blocked(host)));
      }
      return;
    }
    for (Object operand : operands) {
      InetAddress address = addressIn(operand);
      if (address != null
          && !address.isAnyLocalAddress()
          && allowed.stream().noneMatch(host -> names(host, address))) {
        Fence.<RuntimeException>refuse(new ConnectException(blocked(address.getHostAddress())));
      }
    }
  }

  private static @Nullable InetAddress addressIn(@Nullable Object operand) {
    if (operand instanceof InetSocketAddress) {
      return ((InetSocketAddress) operand).getAddress();
    }
    if (operand instanceof DatagramPacket) {
      return ((DatagramPacket) operand).getAddress();
    }
    return operand instanceof InetAddress ? (InetAddress) operand : null;
  }

  private static boolean names(String host, InetAddress address) {
    try {
      return Arrays.asList(InetAddress.getAllByName(host)).contains(address);
    } catch (UnknownHostException e) {
      return false;
    }
  }

  private static boolean isAskingItsOwnName() {
    return Stream.of(new Throwable().getStackTrace())
        .anyMatch(frame -> frame.getMethodName().equals("getLocalHost"));
  }

  private String blocked(String host) {
    String message =
        "Holdfast blocked a connection to " + host + ". To allow it, add --allow-host " + host;
    if (reported.add(host)) {
      System.err.println(message);
    }
    return message;
  }

  /**
   * Throws what the hooked method itself declares, so that the server fails as it would offline.
   */
  @SuppressWarnings("unchecked")
  private static <T extends Exception> void refuse(IOException refusal) throws T {
    throw (T) refusal;
  }
}
