package app;

import static org.mockito.Mockito.*;

import org.mockito.*;

/** As tests do, it lies in the package of the code, and so is null-marked. */
public class Main {
  @Mock Accounts accounts;
  @Mock Mailer mailer;
  @Captor ArgumentCaptor<String> text;
  @InjectMocks Teller teller;

  public static void main(String[] arguments) {
    var test = new Main();
    MockitoAnnotations.openMocks(test);
    test.injectedMocks();
    spiesAndRealMethods();
  }

  void injectedMocks() {
    when(accounts.ownerOf(any())).thenReturn("Ada");
    teller.remind("1");
    verify(mailer).send(eq("Ada"), text.capture());
    System.out.println(text.getValue() + " " + mailer.sign(null));

    when(accounts.describe(any())).thenCallRealMethod();
    System.out.println(accounts.describe("2"));
  }

  static void spiesAndRealMethods() {
    Mailer spy = spy(new Mailer("Bob"));
    System.out.println(spy.send("Ada", "hello"));
    doReturn("unsigned").when(spy).sign(any());
    System.out.println(spy.send("Ada", "hello"));
    verify(spy, times(2)).send(any(), any());

    System.out.println(spy(Mailer.class).sign("constructed"));
    System.out.println(mock(Mailer.class, CALLS_REAL_METHODS).sign("never constructed"));
  }
}
