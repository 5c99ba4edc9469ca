def example = new File(examples, 'maven')
example.eachFileRecurse(groovy.io.FileType.FILES) { file ->
  def copy = new File(basedir, example.relativePath(file))
  if (!example.relativePath(file).startsWith('target')) {
    copy.parentFile.mkdirs()
    copy.bytes = file.bytes
  }
}
return true
