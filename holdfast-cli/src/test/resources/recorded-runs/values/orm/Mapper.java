package orm;

import java.io.*;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;

public class Mapper {
  public static Field getField(Class<?> type, String name) throws Exception {
    Field field = type.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  public static Object readByHandle(Object target, String name) throws Throwable {
    return MethodHandles.lookup().unreflectGetter(getField(target.getClass(), name)).invoke(target);
  }

  public static Object copy(Object original) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(original);
    }
    return new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
  }
}
