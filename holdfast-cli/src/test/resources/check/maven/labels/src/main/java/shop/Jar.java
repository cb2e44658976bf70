package shop;

@interface Labelled {}

@Labelled
class Jar {}
