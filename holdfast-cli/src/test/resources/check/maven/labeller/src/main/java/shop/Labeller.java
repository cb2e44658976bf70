package shop;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.annotation.processing.SupportedOptions;
import javax.lang.model.element.TypeElement;

@SupportedAnnotationTypes("shop.Labelled")
@SupportedOptions({"colour", "motto"})
public class Labeller extends AbstractProcessor {
  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    if (!annotations.isEmpty()) {
      Map<String, String> options = processingEnv.getOptions();
      try (Writer out = processingEnv.getFiler().createSourceFile("shop.Label").openWriter()) {
        out.write("package shop; interface Label {");
        out.write("String SHAPE = \"round\";");
        out.write("String COLOUR = \"" + options.get("colour") + "\";");
        out.write("String MOTTO = \"" + Files.readString(Path.of(options.get("motto"))).strip() + "\";}");
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return true;
  }
}
