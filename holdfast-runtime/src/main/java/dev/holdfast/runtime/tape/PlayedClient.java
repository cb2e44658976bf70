package dev.holdfast.runtime.tape;

import java.io.IOException;
import java.lang.invoke.MethodType;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Defines a subclass of {@code HttpClient}, whose sending methods come to the two here. */
public final class PlayedClient extends ClassLoader {
  private static final String NAME = "dev.holdfast.runtime.tape.OfflineHttpClient";
  private static final String ARGUMENTS =
      "(Ljava/net/http/HttpRequest;Ljava/net/http/HttpResponse$BodyHandler;)";
  private static @Nullable Object client;

  private PlayedClient() {
    super(ClassLoader.getSystemClassLoader());
  }

  public static Object send(Object request, Object bodyHandler) throws IOException {
    return HttpClientCalls.respond(request, bodyHandler);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The program gets the future.
  public static Object sendAsync(Object request, Object bodyHandler) {
    CompletableFuture<Object> response = new CompletableFuture<>();
    try {
      response.complete(send(request, bodyHandler));
    } catch (IOException e) {
      response.completeExceptionally(e);
    }
    return response;
  }

  static synchronized Object create(Class<?> httpClient) {
    if (client == null) {
      byte[] code = subclass(Type.getInternalName(httpClient));
      try {
        client =
            new PlayedClient()
                .defineClass(NAME, code, 0, code.length)
                .getConstructor()
                .newInstance();
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
    }
    return client;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    return name.equals(getClass().getName()) ? getClass() : super.loadClass(name, resolve);
  }

  private static byte[] subclass(String parent) {
    ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.visit(Opcodes.V1_8, Opcodes.ACC_PUBLIC, NAME.replace('.', '/'), null, parent, null);
    MethodVisitor constructor = type.visitMethod(Opcodes.ACC_PUBLIC, "<init>", "()V", null, null);
    constructor.visitVarInsn(Opcodes.ALOAD, 0);
    constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, parent, "<init>", "()V", false);
    constructor.visitInsn(Opcodes.RETURN);
    constructor.visitMaxs(0, 0);
    forward(type, "send", "java/net/http/HttpResponse");
    forward(type, "sendAsync", "java/util/concurrent/CompletableFuture");
    return type.toByteArray();
  }

  private static void forward(ClassWriter type, String name, String result) {
    MethodVisitor method =
        type.visitMethod(Opcodes.ACC_PUBLIC, name, ARGUMENTS + 'L' + result + ';', null, null);
    method.visitVarInsn(Opcodes.ALOAD, 1);
    method.visitVarInsn(Opcodes.ALOAD, 2);
    String descriptor = MethodType.genericMethodType(2).toMethodDescriptorString();
    method.visitMethodInsn(
        Opcodes.INVOKESTATIC, Type.getInternalName(PlayedClient.class), name, descriptor, false);
    method.visitTypeInsn(Opcodes.CHECKCAST, result);
    method.visitInsn(Opcodes.ARETURN);
    method.visitMaxs(0, 0);
  }
}
