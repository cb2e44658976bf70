package shop;

@lombok.Value
class Customer {
  String name;
}
