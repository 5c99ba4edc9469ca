assert new File(basedir, 'known.txt').readLines().tail().size() == 3
def page = new File(basedir, 'target/nullrtc/nullrtc.md').text
assert page.contains('Shelf.label') && page.contains('in app: its tests did not run') && !page.contains('Page.title')
assert !new File(basedir, 'app/target/nullrtc/html').exists()
return true
