def builds = new File(basedir, 'build.log').text.split(/Scanning for projects/).tail()
assert builds[0].contains('stock.Stock.nameOf(Stock.java:5)') && !builds[0].contains('Till.receipt')
assert builds[1].contains('2 findings in main code') && builds[1].contains('till.Till.receipt(Till.java:9)')
assert builds[3].contains('In the baseline: 2 findings')
assert builds[4].contains('no check was in force')
assert new File(basedir, 'target/nullrtc/nullable.patch').text.contains('+  public static @Nullable String nameOf')
return true
