import groovy.json.JsonSlurper

def file = { new File(basedir, it) }
// These builds run on the oldest Maven, so that it is tested too.
def mvn = { int status, String arguments ->
  def launcher = new File(oldest, 'maven-3.6.3/bin/mvn' + (File.separator == '/' ? '' : '.cmd'))
  def build = new ProcessBuilder([launcher, '-B', "-Dmaven.repo.local=$localRepositoryPath", *arguments.split(' ')]*.toString())
  def process = build.directory(basedir).redirectErrorStream(true).start()
  def output = process.text
  println output
  assert process.waitFor() == status
  output
}

def known = file('known.txt').readLines().tail()
assert known*.find(/\w+#\w+/) == ['Page#title', 'Shelf#label', 'Shelf#row'] && known[2].endsWith('# ticket 7')
def result = new JsonSlurper().parse(file('target/nullrtc/result.json'))
assert result.passed && result['new'].library > 0
assert result.causes.findAll { it.message.contains('label') }*.modules == [['core', 'app']]
assert new JsonSlurper().parse(file('target/nullrtc/nullrtc.sarif')).runs.size() == 1
assert file('target/nullrtc/html/index.html').text.contains('Page.title')

// A run of some tests, here on the oldest Java, removes no entry.
def output = mvn(0, "test -Dtest=*Test -Doffline=true -pl core nullrtc:baseline -Djvm=$oldest/openjdk-8/bin/java")
assert output.contains('surefire ran only *Test') && output.contains('surefire skipped 1 of its tests')
assert !output.contains('nullrtc: warning')
assert file('known.txt').readLines().tail() == known

// A failing test gets its findings, and the root's report names the module that did not run.
assert mvn(1, 'verify -Dfails=true -Dnullrtc.baseline=none.txt').contains('Shelf.label returned null')
def page = file('target/nullrtc/nullrtc.md').text
assert page.contains('Shelf.label') && page.contains('in app: no test ran') && !page.contains('Page.title')
assert !file('app/target/nullrtc/html').exists()

// One build runs the tests and the next the check, as with a build cache.
assert mvn(0, 'package -pl core -Dnullrtc.baseline=none.txt').contains('Shelf.row returned null')
assert mvn(1, 'nullrtc:check -pl core -Dnullrtc.baseline=none.txt').contains('Mend the code')

// That run says nothing of other code.
def shelf = file('core/src/main/java/core/Shelf.java')
shelf.text = shelf.text.replace('"row"', '"user.dir"')
assert mvn(0, 'test -pl core -Dnullrtc.skip').contains('Tests run: 2, Failures: 0')
assert mvn(1, 'nullrtc:check -pl core').contains('have not run under the agent')
assert !file('core/target/nullrtc/html').exists() && !file('target/nullrtc/html').exists()
return true
