package dev.holdfast.runtime.state;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.geom.PathIterator;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows for AWT's shapes and colours. Only a program that has one loads this class. */
final class GraphicsRecipes {
  /** By {@link PathIterator}'s number of a segment: its method, and how many coordinates it has. */
  private static final String[] SEGMENTS = {"moveTo", "lineTo", "quadTo", "curveTo", "closePath"};

  private static final int[] COORDINATES = {2, 2, 4, 6, 0};

  private GraphicsRecipes() {}

  static @Nullable Recipe of(Object live, Class<?> type, int room) {
    switch (type.getName()) {
      case "java.awt.Color":
        Color color = (Color) live;
        return Recipe.construct(
            type,
            int.class,
            color.getRed(),
            int.class,
            color.getGreen(),
            int.class,
            color.getBlue(),
            int.class,
            color.getAlpha());
      case "java.awt.Font":
        return font((Font) live);
      case "java.awt.BasicStroke":
        BasicStroke stroke = (BasicStroke) live;
        return Recipe.construct(
            type,
            float.class,
            stroke.getLineWidth(),
            int.class,
            stroke.getEndCap(),
            int.class,
            stroke.getLineJoin(),
            float.class,
            stroke.getMiterLimit(),
            float[].class,
            stroke.getDashArray(),
            float.class,
            stroke.getDashPhase());
      case "java.awt.geom.AffineTransform":
        double[] matrix = new double[6];
        ((AffineTransform) live).getMatrix(matrix);
        return Recipe.construct(type, signature(matrix, matrix.length));
      case "java.awt.geom.GeneralPath":
      case "java.awt.geom.Path2D$Float":
      case "java.awt.geom.Path2D$Double":
        return path((Path2D) live, room);
      default:
        return ofOpenFields(live, type);
    }
  }

  private static @Nullable Recipe font(Font live) {
    if (live.hasLayoutAttributes() || live.isTransformed()) {
      return null;
    }
    return live.getSize2D() == live.getSize()
        ? Recipe.construct(
            Font.class,
            String.class,
            live.getName(),
            int.class,
            live.getStyle(),
            int.class,
            live.getSize())
        : Recipe.factory(
            Font.class,
            Call.ON_FIRST_ARGUMENT + "deriveFont",
            Font.class,
            new Font(live.getName(), live.getStyle(), 1),
            float.class,
            live.getSize2D());
  }

  private static Recipe path(Path2D live, int room) {
    Recipe recipe = Recipe.construct(live.getClass(), int.class, live.getWindingRule());
    double[] coordinates = new double[6];
    for (PathIterator each = live.getPathIterator(null); !each.isDone(); each.next()) {
      Contents.checkRoom(recipe.calls.size(), room);
      int segment = each.currentSegment(coordinates);
      recipe.then(SEGMENTS[segment], signature(coordinates, COORDINATES[segment]));
    }
    return recipe;
  }

  private static Object[] signature(double[] numbers, int count) {
    Object[] signature = new Object[count * 2];
    for (int i = 0; i < count; i++) {
      signature[i * 2] = double.class;
      signature[i * 2 + 1] = numbers[i];
    }
    return signature;
  }

  /**
   * Points, lines, rectangles and their like have a constructor that takes their fields in order.
   */
  private static @Nullable Recipe ofOpenFields(Object live, Class<?> type) {
    List<@Nullable Object> signature = new ArrayList<>();
    List<Class<?>> parameters = new ArrayList<>();
    for (Field field : Fields.openIn(type)) {
      parameters.add(field.getType());
      signature.add(field.getType());
      signature.add(Fields.get(field, live));
    }
    boolean takesThem =
        Arrays.stream(type.getConstructors())
            .anyMatch(each -> Arrays.asList(each.getParameterTypes()).equals(parameters));
    return takesThem && !Recipes.hasHiddenState(type)
        ? Recipe.construct(type, signature.toArray())
        : null;
  }
}
