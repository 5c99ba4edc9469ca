//! What nullrtc knows of frameworks and code generators. Annotations go by their simple names, so that shaded copies
//! and the `javax` and `jakarta` twins count alike.

/// How to know what a generator wrote. The standard `@Generated` never reaches a class file.
pub(crate) enum GeneratorSign {
    /// On the class or member, or on one around it.
    AnnotationEndingIn(&'static str),
    /// In the name of a class or a member. It holds a `$` or a `_`.
    NamePart(&'static str),
    /// At the start of a class's name.
    ClassPrefix(&'static str),
    /// At the start of the direct superclass's full name.
    Superclass(&'static str),
    /// The class is called `XImpl`, and its direct supertype `X` has the annotation of this full name.
    ImplOfTypeWith(&'static str),
}

#[rustfmt::skip]
pub(crate) const GENERATORS: &[GeneratorSign] = {
    use GeneratorSign::*;
    &[
        AnnotationEndingIn("Generated"),                     // Lombok, Immutables, Dagger, Avro, Micronaut
        AnnotationEndingIn("StaticMetamodel"),               // JPA
        NamePart("$$"),                                      // CGLIB, Spring, Hibernate's enhancer
        NamePart("$HibernateProxy"),                         // Hibernate
        NamePart("$MockitoMock"),                            // Mockito
        NamePart("ajc$"),                                    // AspectJ
        NamePart("_aroundBody"),                             // AspectJ
        Superclass("org/aspectj/runtime/internal/AroundClosure"), // AspectJ
        ClassPrefix("AutoValue_"),                           // AutoValue
        Superclass("com/google/protobuf/GeneratedMessage"),  // Protocol Buffers
        ImplOfTypeWith("org/mapstruct/Mapper"),              // MapStruct
    ]
};

/// On a field or getter whose value comes later than the object.
#[rustfmt::skip]
pub(crate) const FILLED_LATE: &[&str] = &[
    "LazyInit",                                                       // Error Prone
    "GeneratedValue", "Version",                                      // JPA
    "CreatedDate", "LastModifiedDate", "CreatedBy", "LastModifiedBy", // Spring Data
    "CreationTimestamp", "UpdateTimestamp",                           // Hibernate
];

/// JPA makes these with the constructor that has no parameters, and sets the fields afterwards.
pub(crate) const PERSISTENT_CLASSES: &[&str] = &["Entity", "Embeddable", "MappedSuperclass"];

/// Spring calls these once it has made a bean.
pub(crate) const CONTAINER_CALLBACKS: &[&str] = &["afterPropertiesSet"];
/// Spring tells a `BeanNameAware` its name through `setBeanName`.
pub(crate) const CALLBACK_INTERFACE_SUFFIX: &str = "Aware";
