new File(basedir, 'known.txt').text = '''<<<<<<< HEAD
core.Shelf#row():method-return return <- core.Shelf#row() # ticket 7
=======
core.Shelf#gone():method-return return <- core.Shelf#gone()
>>>>>>> other
'''
return true
