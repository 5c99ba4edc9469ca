package specs

import spock.lang.Specification

class CartTest extends Specification {
  Prices prices = Mock()
  Cart cart = new Cart(prices)

  def "null argument"() { // cause: test
    expect:
    cart.rename(null) == null
  }

  def "null in a table"() { // cause: test
    when:
    cart.label(label)

    then:
    noExceptionThrown()

    where:
    label << ["gift", null]
  }

  def "null element"() { // cause: test
    expect:
    cart.first([null, "tea"]) == null
  }

  def "null in a private field"() { // cause: test
    when:
    cart.owner = null
    cart.owner()

    then:
    noExceptionThrown()
  }

  def "null in a field by its own name"() { // cause: test
    when:
    cart.@street = null
    cart.street()

    then:
    noExceptionThrown()
  }

  def "mock of a non-null method"() { // cause: test
    expect:
    cart.currency() == null
  }

  def "mock of a nullable method"() { // cause: main
    expect:
    cart.priceOf("tea") == null
  }

  def "stubbed nullable method"() { // cause: main
    when:
    cart.shipping()

    then:
    1 * prices.find(_) >> null
  }

  def "nullable argument"() { // cause: main
    expect:
    cart.greet(null) == null
  }

  def "unwritten field of a copied spy"() { // cause: main
    given:
    Cart spy = Spy(new Cart(prices))

    expect:
    spy.firstItem() == null
  }

  def "unwritten field of a spy"() { // cause: main
    given:
    Cart spy = Spy(constructorArgs: [prices])

    expect:
    spy.lastItem() == null
  }

  def "bug of its own"() { // cause: main
    expect:
    cart.coupon("none") == null
  }

  def "crashes"() { // cause: dereference
    expect:
    cart.discount("none") == 0
  }

  def "expects the exception"() {
    when:
    cart.discount("none")

    then:
    thrown(NullPointerException)
  }
}
