package dev.holdfast.walk.model;

import com.fasterxml.jackson.annotation.JsonProperty;

/** What a person can do. */
public enum Kind {
  @JsonProperty("click")
  CLICK,
  @JsonProperty("doubleClick")
  DOUBLE_CLICK,
  @JsonProperty("rightClick")
  RIGHT_CLICK,
  @JsonProperty("hover")
  HOVER,
  @JsonProperty("type")
  TYPE,
  @JsonProperty("press")
  PRESS,
  @JsonProperty("paste")
  PASTE,
  @JsonProperty("select")
  SELECT,
  @JsonProperty("check")
  CHECK,
  @JsonProperty("uncheck")
  UNCHECK,
  @JsonProperty("upload")
  UPLOAD,
  @JsonProperty("drag")
  DRAG,
  @JsonProperty("scroll")
  SCROLL,
  @JsonProperty("back")
  BACK,
  @JsonProperty("forward")
  FORWARD,
  @JsonProperty("reload")
  RELOAD,
  @JsonProperty("wait")
  WAIT,
  @JsonProperty("custom")
  CUSTOM,
  /** Only offered, and done as a press or a paste. */
  @JsonProperty("edit")
  EDIT,
  /** Only offered, as the place where a drag may end. */
  @JsonProperty("drop")
  DROP
}
