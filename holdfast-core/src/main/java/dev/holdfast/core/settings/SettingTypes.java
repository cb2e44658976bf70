package dev.holdfast.core.settings;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import dev.holdfast.core.Durations;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How the values in holdfast.toml map to Java types. */
final class SettingTypes {
  private SettingTypes() {}

  static TomlMapper mapper(Path folder) {
    SimpleModule fromText = new SimpleModule();
    readAsText(fromText, String.class, text -> text);
    readAsText(fromText, Duration.class, Durations::parse);
    readAsText(fromText, Path.class, text -> folder.resolve(text).normalize());
    JsonSetter.Value absentIsEmpty = JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY);
    return TomlMapper.builder()
        .addModule(fromText)
        .propertyNamingStrategy(PropertyNamingStrategies.KEBAB_CASE)
        .enumNamingStrategy(EnumNamingStrategies.KEBAB_CASE)
        .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
        .enable(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
        .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
        .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
        .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
        .withCoercionConfigDefaults(
            any -> any.setCoercion(CoercionInputShape.EmptyString, CoercionAction.Fail))
        .withConfigOverride(List.class, list -> list.setSetterInfo(absentIsEmpty))
        .withConfigOverride(Map.class, map -> map.setSetterInfo(absentIsEmpty))
        .build();
  }

  /** What a user must write for a value of this type. */
  static String describe(@Nullable Class<?> type) {
    if (type == null) {
      return "another value";
    } else if (type.isEnum()) {
      return Arrays.stream(type.getEnumConstants())
          .map(constant -> ((Enum<?>) constant).name().toLowerCase(Locale.ROOT).replace('_', '-'))
          .collect(joining("\", \"", "one of \"", "\""));
    } else if (type == Duration.class) {
      return "a time in quotes, such as \"30s\" or \"5m\"";
    } else if (type == String.class || type == Path.class) {
      return "text in quotes";
    } else if (type == Boolean.class || type == boolean.class) {
      return "true or false, without quotes";
    } else if (type == Double.class || type == double.class) {
      return "a number, without quotes";
    } else if (type.isPrimitive() || Number.class.isAssignableFrom(type)) {
      return "a whole number, without quotes";
    }
    return Collection.class.isAssignableFrom(type) ? "a list, such as [\"a\", \"b\"]" : "a table";
  }

  private static <T> void readAsText(SimpleModule module, Class<T> type, Function<String, T> read) {
    module.addDeserializer(
        type,
        new JsonDeserializer<>() {
          @Override
          public T deserialize(JsonParser parser, DeserializationContext context)
              throws IOException {
            if (!parser.hasToken(JsonToken.VALUE_STRING)) {
              throw MismatchedInputException.from(parser, type, "not text");
            }
            try {
              return read.apply(parser.getText());
            } catch (IllegalArgumentException e) {
              throw MismatchedInputException.from(parser, type, e.getMessage());
            }
          }
        });
  }
}
