def builds = new File(basedir, 'build.log').text.split(/Scanning for projects/).tail()
assert ['verify.1.groovy', 'verify.3.groovy'].every { script -> builds.any { it.contains(script) } }
assert builds[1].contains('surefire ran only RowTest') && !builds[1].contains('No longer fires')
assert builds[2].contains('Shelf.label returned null') && builds[2].contains('had failing tests')
assert builds[3].contains('Shelf.row returned null')
assert builds[4].contains('Mend them')
assert builds[5].contains('Tests run: 2, Failures: 0')
assert builds[6].contains('have not run under the agent')
assert !new File(basedir, 'target/nullrtc/html').exists()
return true
