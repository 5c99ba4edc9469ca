package app

// Kotlin's output lies in a null-marked package. What its compiler adds, such as `copy$default`, takes null unannounced.
data class Person(val name: String, val nickname: String? = null)

class Polite : java.util.function.BiFunction<String, String?, String> {
  override fun apply(name: String, title: String?) = listOfNotNull("Dear", title, name).joinToString(" ")
}

fun renamed(person: Person) = person.copy(name = "Bob")

fun nicknames(vararg people: Person) = sequence { people.forEach { yield(it.nickname) } }.toList()
