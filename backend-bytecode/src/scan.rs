//! The helpers of `--scan`, which look for a missing object in an array or a plain collection.
//!
//! They run none of the program's code and take no lock: a collection is entered only if its exact class is one of the
//! JDK's that hold their contents themselves. So no wrapper, view or subclass is.

use nullrtc_classfile::opcode::*;
use nullrtc_ir::Contents;

use crate::assembler::{Body, Jump, Put};
use crate::emitter::Emitter;
use crate::error::Result;
use crate::pool::MemberKind;

const MOST_LOOKED_AT: u16 = 1000;
/// Another thread that changes a collection may show a null that was never put there. It does not do so twice in one
/// place, and then once more.
const SCANS_THAT_MUST_AGREE: usize = 3;

/// Classes that cannot hold null are left out. So is `TreeSet`, which is also the class of its own views.
const COLLECTIONS: &str = "java.util.ArrayList java.util.LinkedList java.util.HashSet java.util.LinkedHashSet \
    java.util.Arrays$ArrayList java.util.ImmutableCollections$ListN java.util.Collections$SingletonList \
    java.util.Collections$SingletonSet java.util.Collections$CopiesList java.util.concurrent.CopyOnWriteArrayList";
const MAPS: &str = "java.util.HashMap java.util.LinkedHashMap java.util.TreeMap java.util.IdentityHashMap \
    java.util.EnumMap java.util.Collections$SingletonMap";

/// The container; and as working variables an iterator and a count, which start as null and 0.
const FINDER: &str = "(Ljava/lang/Object;Ljava/util/Iterator;I)I";
const OBJECTS: &str = "[Ljava/lang/Object;";
const ITERATOR: u8 = 1;
const COUNT: u8 = 2;

impl Emitter<'_> {
    /// Tests the container in slot 0. The code goes on if it is whole, and takes the jump if not.
    pub(crate) fn put_scan(&mut self, contents: Contents, body: &mut Body) -> Result<Vec<Jump>> {
        let finder = self.add_finder(contents)?;
        let find = |body: &mut Body| {
            body.code.extend([ALOAD_0, ACONST_NULL, ICONST_0]);
            body.code.put_instruction(INVOKESTATIC, finder);
        };
        let mut whole = Vec::new();
        for _ in 0..SCANS_THAT_MUST_AGREE {
            find(body);
            whole.push(body.jump(IFLT));
            find(body);
            find(body);
            whole.push(body.jump(IF_ICMPNE));
        }
        let failure = body.jump(GOTO);
        body.land(whole)?;
        Ok(vec![failure])
    }

    /// A method that gives the place of the first null, or -1.
    fn add_finder(&mut self, contents: Contents) -> Result<u16> {
        let mut body = Body::new(3, 3);
        body.code.push(ALOAD_0);
        let (mut none, mut found) = (vec![body.jump(IFNULL)], Vec::new());
        if contents == Contents::Elements {
            body.code.push(ALOAD_0);
            body.code.put_instruction(INSTANCEOF, self.pool.class(OBJECTS)?);
            let no_array = body.jump(IFEQ);
            self.put_array_loop(&mut body, &mut none, &mut found)?;
            body.land([no_array])?;
        }
        self.put_iterator(contents, &mut body, &mut none)?;
        let head = put_loop_head(&mut body, &mut none);
        body.code.put_load("L", ITERATOR);
        self.put_interface_call("java/util/Iterator", "hasNext", "()Z", &mut body)?;
        none.push(body.jump(IFEQ));
        body.code.put_load("L", ITERATOR);
        self.put_interface_call("java/util/Iterator", "next", "()Ljava/lang/Object;", &mut body)?;
        put_loop_end(&mut body, head, &mut found);

        body.land(found)?;
        body.code.put_load("I", COUNT);
        body.code.push(IRETURN);
        body.land(none)?;
        body.code.extend([ICONST_M1, IRETURN]);
        // A concurrent change can make an iterator fail in several ways.
        body.handler = Some((body.code.len(), self.pool.class("java/lang/RuntimeException")?));
        body.code.extend([POP, ICONST_M1, IRETURN]);
        self.add_helper("scan", FINDER, &body)
    }

    fn put_array_loop(&mut self, body: &mut Body, none: &mut Vec<Jump>, found: &mut Vec<Jump>) -> Result<()> {
        let (array, head) = (self.pool.class(OBJECTS)?, put_loop_head(body, none));
        body.code.put_load("I", COUNT);
        body.code.push(ALOAD_0);
        body.code.put_instruction(CHECKCAST, array);
        body.code.push(ARRAYLENGTH);
        none.push(body.jump(IF_ICMPGE));
        body.code.push(ALOAD_0);
        body.code.put_instruction(CHECKCAST, array);
        body.code.put_load("I", COUNT);
        body.code.push(AALOAD);
        put_loop_end(body, head, found);
        Ok(())
    }

    /// Sets the iterator, unless the container is of another class. Only the JDK can define one in `java.util`.
    fn put_iterator(&mut self, contents: Contents, body: &mut Body, none: &mut Vec<Jump>) -> Result<()> {
        let (plain, view) = match contents {
            Contents::Elements => (COLLECTIONS, None),
            Contents::Keys => (MAPS, Some(("keySet", "()Ljava/util/Set;"))),
            Contents::Values => (MAPS, Some(("values", "()Ljava/util/Collection;"))),
        };
        self.put_class_name(body)?;
        body.code.put_ldc(self.pool.string("java.util.".into())?);
        self.put_virtual_call("java/lang/String", "startsWith", "(Ljava/lang/String;)Z", body)?;
        none.push(body.jump(IFEQ));
        body.code.put_ldc(self.pool.string(plain.into())?);
        self.put_class_name(body)?;
        self.put_virtual_call("java/lang/String", "indexOf", "(Ljava/lang/String;)I", body)?;
        none.push(body.jump(IFLT));

        body.code.push(ALOAD_0);
        view.map_or(Ok(()), |(name, descriptor)| self.put_interface_call("java/util/Map", name, descriptor, body))?;
        self.put_interface_call("java/util/Collection", "iterator", "()Ljava/util/Iterator;", body)?;
        body.code.put_variable(ISTORE, "L", ITERATOR.into());
        Ok(())
    }

    fn put_class_name(&mut self, body: &mut Body) -> Result<()> {
        body.code.push(ALOAD_0);
        self.put_virtual_call("java/lang/Object", "getClass", "()Ljava/lang/Class;", body)?;
        self.put_virtual_call("java/lang/Class", "getName", "()Ljava/lang/String;", body)
    }

    pub(crate) fn put_virtual_call(
        &mut self,
        class: &str,
        name: &str,
        descriptor: &str,
        body: &mut Body,
    ) -> Result<()> {
        let class = self.pool.class(class)?;
        body.code.put_instruction(INVOKEVIRTUAL, self.pool.member(MemberKind::Method, class, name, descriptor)?);
        Ok(())
    }

    /// Of a method without parameters.
    fn put_interface_call(&mut self, class: &str, name: &str, descriptor: &str, body: &mut Body) -> Result<()> {
        let class = self.pool.class(class)?;
        body.code
            .put_instruction(INVOKEINTERFACE, self.pool.member(MemberKind::InterfaceMethod, class, name, descriptor)?);
        body.code.extend([1, 0]);
        Ok(())
    }
}

fn put_loop_head(body: &mut Body, none: &mut Vec<Jump>) -> usize {
    let head = body.loop_head();
    body.code.put_load("I", COUNT);
    body.code.put_instruction(SIPUSH, MOST_LOOKED_AT);
    none.push(body.jump(IF_ICMPGE));
    head
}

/// With an element on the stack.
fn put_loop_end(body: &mut Body, head: usize, found: &mut Vec<Jump>) {
    found.push(body.jump(IFNULL));
    body.code.extend([IINC, COUNT, 1]);
    body.repeat(head);
}
