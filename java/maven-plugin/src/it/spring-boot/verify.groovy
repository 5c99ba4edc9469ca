def builds = new File(basedir, 'build.log').text.split(/Scanning for projects/).tail()
assert builds[0].contains('shop.domain.Catalog.shelfOf(Catalog.java:30)') && builds[0] =~ /Owned by test: [1-9]/
assert !builds[0].contains('do not match with execution data') && !builds[0].contains('nullrtc: warning')
assert new File(basedir, 'web/nullrtc-baseline.txt').readLines().tail().every { it.contains('shelfOf') }

// The column of covered lines. It would be 0 if JaCoCo had seen other bytes than the compiler's.
def coverage = new File(basedir, 'domain/target/site/jacoco/jacoco.csv').readLines().find { it.contains('Catalog') }
assert coverage.split(',')[8].toInteger() == 6

def shipped = new ProcessBuilder("${System.getProperty('java.home')}/bin/java".toString(), '-XX:TieredStopAtLevel=1', '-jar', 'web/target/web-1.jar')
def printed = shipped.directory(basedir).redirectErrorStream(true).start().text
assert printed.contains('{"id":1,"name":"tea"}; 400; tea; 500; ') && printed.contains('Catalog.shelfOf returned null')
return true
