def log = new File(basedir, 'build.log').text
def builds = log.split(/Scanning for projects/).tail()
assert builds[0].contains('In the baseline: 1 finding')
assert builds[1].contains('com.acme.Directory.extensionOf(Directory.java:12)') && builds[1].contains('promised here')
assert builds[1].contains('Tests run: 2, Failures: 0, Errors: 0') && builds[1].contains('mvn verify nullrtc:baseline')
assert builds[2].contains('they ran without the agent')
assert builds[7].contains('No longer fires')

def jar = new java.util.jar.JarFile(new File(basedir, 'target/nullrtc/checked.jar'))
def shipped = jar.getInputStream(jar.getEntry('com/acme/Directory.class')).getText('ISO-8859-1')
assert shipped.contains('nullrtc[method-return]') && shipped.contains('desiredAssertionStatus')
assert !new File(basedir, 'target/classes/com/acme/Directory.class').getText('ISO-8859-1').contains('nullrtc')
assert new File(basedir, 'src/main/java/com/acme/Directory.java').text.contains('public @Nullable Integer extensionOf')
['html/index.html', 'nullrtc.sarif', 'nullrtc.md'].each { assert new File(basedir, "target/nullrtc/$it").file }
return true
