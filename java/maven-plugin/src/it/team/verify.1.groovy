def entries = new File(basedir, 'known.txt').readLines().tail()
assert entries*.find(/\w+#\w+/) == ['Page#title', 'Shelf#label', 'Shelf#row'] && entries[2].endsWith('# ticket 7')

def result = new groovy.json.JsonSlurper().parse(new File(basedir, 'target/nullrtc/result.json'))
assert result.passed && result['new'].library > 0
assert result.causes.findAll { it.message.contains('label') }*.modules == [['core', 'app']]
assert new groovy.json.JsonSlurper().parse(new File(basedir, 'target/nullrtc/nullrtc.sarif')).runs.size() == 1
assert new File(basedir, 'target/nullrtc/html/index.html').text.contains('Page.title')
return true
