package dev.holdfast.worker.guard;

import static dev.holdfast.worker.guard.Check.COPY;
import static dev.holdfast.worker.guard.Check.CREATE;
import static dev.holdfast.worker.guard.Check.DELETE;
import static dev.holdfast.worker.guard.Check.DESKTOP;
import static dev.holdfast.worker.guard.Check.DOWNCALL;
import static dev.holdfast.worker.guard.Check.EXIT;
import static dev.holdfast.worker.guard.Check.HARD_LINK;
import static dev.holdfast.worker.guard.Check.LOOK;
import static dev.holdfast.worker.guard.Check.LOOK_UP;
import static dev.holdfast.worker.guard.Check.MOVE;
import static dev.holdfast.worker.guard.Check.NATIVE_LIBRARY;
import static dev.holdfast.worker.guard.Check.OPEN;
import static dev.holdfast.worker.guard.Check.PREFERENCES;
import static dev.holdfast.worker.guard.Check.PROCESS;
import static dev.holdfast.worker.guard.Check.READ;
import static dev.holdfast.worker.guard.Check.SIGNAL;
import static dev.holdfast.worker.guard.Check.SOCKET;
import static dev.holdfast.worker.guard.Check.WRITE;

import java.util.ArrayList;
import java.util.List;

/** The JDK's choke points, by operating system and Java version. */
final class HookTable {
  private static final int RECEIVER = 0;
  private static final int FIRST = 1;
  private static final int SECOND = 2;
  private static final int THIRD = 3;
  private static final String HOT_SPOT_DIAGNOSTIC = "com/sun/management/internal/HotSpotDiagnostic";

  private final List<Hook> hooks = new ArrayList<>();
  private final int java;

  private HookTable(int java) {
    this.java = java;
  }

  static List<Hook> forThisJvm() {
    String version = System.getProperty("java.specification.version");
    HookTable table = new HookTable(Integer.parseInt(version.substring(version.indexOf('.') + 1)));
    table.streamsAndFiles();
    String system = System.getProperty("os.name");
    if (system.startsWith("Windows")) {
      table.windows();
    } else {
      table.unix(system);
    }
    table.network();
    table.processes();
    table.addNativeCodeHooks(system);
    table.addLookupHooks();
    return table.hooks;
  }

  private void streamsAndFiles() {
    in("java/io/FileInputStream").hook(READ, FIRST, "open(");
    in("java/io/FileOutputStream").hook(WRITE, FIRST, "open(");
    in("java/io/RandomAccessFile").hook(OPEN, FIRST, "open(");
    in("java/io/File")
        .hook(LOOK, RECEIVER, "isInvalid(")
        .hook(READ, RECEIVER, "list(", "listFiles(")
        .hook(CREATE, RECEIVER, "createNewFile(", "mkdir(")
        .hook(DELETE, RECEIVER, "delete(", "deleteOnExit(")
        .hook(MOVE, RECEIVER, "renameTo(")
        .hook(WRITE, RECEIVER, "setLastModified(", "setReadOnly(")
        .hook(WRITE, RECEIVER, "setReadable(ZZ", "setWritable(ZZ", "setExecutable(ZZ");
    in("java/io/File$TempDirectory").hook(WRITE, THIRD, "generateFile(");
    if (java == 8) {
      // Later versions open archives through RandomAccessFile.
      in("java/util/zip/ZipFile").hook(OPEN, FIRST, "<init>(Ljava/io/File;ILjava/nio");
    }
  }

  private void provider(String name) {
    in(name)
        .hook(OPEN, FIRST, "newByteChannel(", "newFileChannel(", "newAsynchronousFileChannel(")
        .hook(READ, FIRST, "newDirectoryStream(")
        .hook(CREATE, FIRST, "createDirectory(", "createSymbolicLink(")
        .hook(HARD_LINK, FIRST, "createLink(")
        .hook(DELETE, FIRST, "implDelete(")
        .hook(COPY, FIRST, "copy(")
        .hook(MOVE, FIRST, "move(");
  }

  private void unix(String system) {
    provider("sun/nio/fs/UnixFileSystemProvider");
    in("sun/nio/fs/UnixPath").hook(LOOK, RECEIVER, "getByteArrayForSysCalls(");
    in("sun/nio/fs/UnixFileAttributeViews$Basic").hook(WRITE, RECEIVER, "setTimes(");
    in("sun/nio/fs/UnixFileAttributeViews$Posix").hook(WRITE, RECEIVER, "setMode(", "setOwners(");
    String secure = "sun/nio/fs/UnixSecureDirectoryStream";
    in(secure)
        .hook(OPEN, FIRST, "newByteChannel(Ljava/nio")
        .hook(READ, FIRST, "newDirectoryStream(Ljava/nio")
        .hook(DELETE, FIRST, "deleteFile(Ljava/nio", "deleteDirectory(Ljava/nio")
        .hook(MOVE, FIRST, "move(Ljava/nio");
    in(secure + "$BasicFileAttributeViewImpl").hook(WRITE, RECEIVER, "setTimes(");
    in(secure + "$PosixFileAttributeViewImpl")
        .hook(WRITE, RECEIVER, "setPermissions(", "setOwners(");
    if (system.equals("Linux")) {
      in("sun/nio/fs/LinuxDosFileAttributeView").hook(WRITE, RECEIVER, "updateDosAttribute(");
    }
    if (java >= 17) {
      in("sun/nio/fs/UnixUserDefinedFileAttributeView").hook(WRITE, RECEIVER, "write(", "delete(");
    } else if (system.equals("Linux")) {
      in("sun/nio/fs/LinuxUserDefinedFileAttributeView").hook(WRITE, RECEIVER, "write(", "delete(");
    }
    if (system.startsWith("Mac")) {
      ifPresent("sun/nio/fs/BsdFileAttributeViews").hook(WRITE, FIRST, "setTimes(");
    }
  }

  private void windows() {
    provider("sun/nio/fs/WindowsFileSystemProvider");
    in("sun/nio/fs/WindowsPath").hook(LOOK, RECEIVER, "getPathForWin32Calls(");
    in("sun/nio/fs/WindowsFileAttributeViews$Basic").hook(WRITE, RECEIVER, "setFileTimes(");
    in("sun/nio/fs/WindowsFileAttributeViews$Dos").hook(WRITE, RECEIVER, "updateAttributes(");
    in("sun/nio/fs/WindowsAclFileAttributeView").hook(WRITE, RECEIVER, "setOwner(", "setAcl(");
    in("sun/nio/fs/WindowsUserDefinedFileAttributeView").hook(WRITE, RECEIVER, "write(", "delete(");
  }

  private void network() {
    in("sun/nio/ch/Net").hook(SOCKET, RECEIVER, "socket(", "serverSocket(");
    if (java >= 16) {
      in("sun/nio/ch/UnixDomainSockets").hook(SOCKET, RECEIVER, "socket(");
    }
    if (java <= 17) {
      in("java/net/AbstractPlainSocketImpl").hook(SOCKET, RECEIVER, "create(");
      in("java/net/AbstractPlainDatagramSocketImpl").hook(SOCKET, RECEIVER, "create(");
    }
    in("java/net/InetAddress")
        .hook(LOOK_UP, FIRST, "getAddressesFromNameService(", "getHostFromNameService(")
        .hook(SOCKET, RECEIVER, "isReachable(");
  }

  private void processes() {
    in("java/lang/ProcessImpl").hook(PROCESS, FIRST, "start(");
    if (java >= 9) {
      in("java/lang/ProcessHandleImpl").hook(SIGNAL, RECEIVER, "destroyProcess(");
    }
    in(java == 8 ? "sun/misc/Signal" : "jdk/internal/misc/Signal").hook(SIGNAL, FIRST, "raise(");
    in("java/lang/Runtime").hook(EXIT, FIRST, "exit(", "halt(");
  }

  private void addNativeCodeHooks(String system) {
    in("java/lang/Runtime").hook(NATIVE_LIBRARY, SECOND, "load0(", "loadLibrary0(");
    if (java >= 19) {
      in("jdk/internal/loader/RawNativeLibraries")
          .hook(NATIVE_LIBRARY, FIRST, "load(Ljava/lang/String;");
      in("jdk/internal/foreign/abi/AbstractLinker").hook(DOWNCALL, RECEIVER, "downcallHandle(");
    } else if (java >= 16) {
      in("jdk/internal/invoke/NativeEntryPoint").hook(DOWNCALL, RECEIVER, "make(");
    }
    ifPresent(java == 8 ? "sun/management/HotSpotDiagnostic" : HOT_SPOT_DIAGNOSTIC)
        .hook(WRITE, FIRST, "dumpHeap(");
    ifPresent("java/util/prefs/AbstractPreferences")
        .hook(PREFERENCES, RECEIVER, "put(", "remove(", "removeNode(", "flush(", "sync(");
    ifPresent("java/awt/Desktop").hook(DESKTOP, RECEIVER, "getDesktop(", "isDesktopSupported(");
    // On Linux, printing starts a process.
    if (!system.equals("Linux")) {
      ifPresent("sun/print/RasterPrinterJob").hook(DESKTOP, RECEIVER, "print(");
      ifPresent("sun/print/Win32PrintJob").hook(DESKTOP, RECEIVER, "print(");
    }
  }

  private void addLookupHooks() {
    in("java/lang/Class").hook(Check.CLASS_FOR_NAME, FIRST, "forName(Ljava/lang/String;");
    in("java/lang/ClassLoader")
        .hook(Check.LOAD_CLASS, FIRST, "loadClass(Ljava/lang/String;)")
        .hook(Check.RESOURCE, FIRST, "getResource(", "getResources(");
    in("java/lang/ProcessEnvironment").hook(Check.ENVIRONMENT_VARIABLE, FIRST, "getenv(");
  }

  private Rows in(String owner) {
    return new Rows(owner, true);
  }

  private Rows ifPresent(String owner) {
    return new Rows(owner, false);
  }

  private final class Rows {
    private final String owner;
    private final boolean required;

    Rows(String owner, boolean required) {
      this.owner = owner;
      this.required = required;
    }

    Rows hook(Check check, int subject, String... methods) {
      for (String method : methods) {
        hooks.add(new Hook(owner, method, check, subject, required));
      }
      return this;
    }
  }
}
