role =
    { $role ->
        [editor] el rol de edición
        [reviewer] el rol de revisión
       *[viewer] el rol de lectura
    }

## Mails

mail-code =
    .subject = { $code } es tu código de acceso a Reelwright
    .lead = Tu código de acceso a Reelwright es
    .closing = Sirve una sola vez, durante { $minutes } minutos. Si no lo has pedido, ignora este correo: nadie puede entrar sin el código.
mail-invite =
    .subject = Tienes una invitación a Reelwright
    .lead = Tienes una invitación a Reelwright, donde un guion se convierte en dibujos animados con voz.
    .closing = Inicia sesión con esta dirección de correo antes de { $days } días.
mail-admitted =
    .subject = Has salido de la lista de espera
    .lead = Ya hay sitio para ti en Reelwright. Gracias por esperar.
    .closing = Inicia sesión con esta dirección de correo antes de { $days } días.
mail-sign-in-link =
    .subject = Inicia sesión en Reelwright
    .lead = Por aquí se vuelve a tu cuenta de Reelwright. La página te enviará un código por correo.
mail-invitation =
    .subject = { $by } te ha invitado a «{ $show }»
    .lead = { $by } te ha invitado a la serie «{ $show }» en Reelwright, con { role }.
    .closing = El enlace sirve durante 14 días.
mail-digest =
    .subject =
        { $count ->
            [one] Hay una novedad en tus series
           *[other] Hay { $count } novedades en tus series
        }
    .lead = Esto es lo que ha pasado en Reelwright mientras no estabas.
mail-held =
    .subject = Reelwright: las altas nuevas van a la lista de espera
    .lead = Al volumen de datos le quedan { $free } GB libres, y reservas { $kept } GB. Hasta que haya más sitio, quien se dé de alta irá a la lista de espera.
    .closing = Borra vídeos o series antiguos, amplía el volumen o reserva menos espacio, y las altas se reanudarán solas.
mail-test =
    .subject = Un correo de prueba de Reelwright
    .lead = Has pedido una prueba y aquí está: el correo de este servicio sale bien.
mail-button-sign-in = Iniciar sesión
mail-button-invitation = Aceptar o rechazar
mail-button-studio = Abrir Studio
mail-button-console = Abrir la consola
mail-stop = Dejar de recibir correos como este

## Notifications

news-invitation = { $by } te ha invitado a «{ $show }»
news-invitation_accepted = { $by } se ha unido a «{ $show }» con { role }
news-access_request = { $by } pide unirse a «{ $show }»
news-access_granted = { $by } te ha dado acceso a «{ $show }» con { role }
news-role_changed = { $by } te ha dado { role } en «{ $show }»
news-removed = { $by } ha dejado de compartir «{ $show }» contigo
news-show_deleted = { $by } ha eliminado «{ $show }»
news-ownership_offer = { $by } te ofrece la propiedad de «{ $show }»
news-ownership_accepted = «{ $show }» es ahora de { $by }
news-comment = { $by } ha comentado en «{ $show }»
news-mention = { $by } te ha mencionado en «{ $show }»
news-render_finished = Tu vídeo de { $episode }, en «{ $show }», está listo

## Pages

go-to-studio = Ir a Studio
sign-out = Cerrar sesión
try-again = Reintentar
title-missing = Página no encontrada
title-gone = Este enlace ya no sirve
title-maintenance = Volvemos pronto
title-forbidden = Eso no está permitido
title-trouble = Algo ha salido mal

login =
    .title = Iniciar sesión
    .no-script = Para iniciar sesión hace falta JavaScript. Actívalo y vuelve a cargar esta página.
    .lead = Escribe un guion y mira cómo se convierte en dibujos animados. Te enviaremos un código por correo; no hay contraseña.
    .invited = Inicia sesión como { $email } para unirte a «{ $show }». Te enviaremos un código por correo; no hay contraseña.
    .email = Dirección de correo
    .send = Enviarme un código
    .sent-to = Escribe el código de seis cifras enviado a
    .code = Código
    .resend = Enviar otro código
    .back = Usar otra dirección
    .resent = Va de camino un código nuevo. Usa el más reciente.
    .delayed = El correo se está retrasando. Seguimos intentándolo: dale unos minutos.
    .unreachable = Reelwright no ha respondido. Comprueba tu conexión y vuelve a intentarlo.
    .dev = Este es un servidor de desarrollo: el código { $code } sirve siempre.
signups =
    .invite = ¿Es tu primera vez? Se entra por invitación: pídesela a quien lleva este servicio.
    .waitlist = ¿Es tu primera vez? Por ahora se entra por invitación.
    .open = ¿Es tu primera vez? El mismo código te crea una cuenta gratuita.
    .closed = Por ahora no se admiten cuentas nuevas.
    .held = Las cuentas nuevas están en pausa mientras hacemos sitio. Apúntate a la lista de espera y te invitaremos en cuanto lo haya. Si ya tienes cuenta, entra como siempre.
waitlist =
    .join = Apuntarme a la lista de espera
    .check = Ver mi puesto
    .lead = Deja tu dirección y te invitaremos cuando haya sitio.
    .privacy =
        Tu dirección se guarda solo en la base de datos de este servicio, en su propio disco, para poder darte paso.
        Nunca se anota en registros, ni se comparte, ni se envía a ninguna parte. No recibirás correos mientras esperas, y sí una invitación cuando te toque.
    .back = Volver a iniciar sesión
    .waiting = Tienes el puesto { $position } de { $waiting } en la lista de espera.
    .invited = Hay una invitación esperando a esa dirección. Inicia sesión para aceptarla.
    .account = Esa dirección ya tiene cuenta. Inicia sesión con ella.

consent =
    .title = ¿Conectar { $client }?
    .lead = Trabajaría en Reelwright en tu nombre, { $you }.
    .returns = Después volverás a
    .returns-here = Después volverás a un programa de este equipo, en
    .published = Su nombre viene de { $publisher }.
    .unverified = Ha elegido su propio nombre: sigue solo si acabas de pedirle que se conecte.
    .may = Podrá:
    .write = Leer y cambiar
    .write-means = Escribir guiones, crear series y generar vídeos con tu cupo. Reservar estudios, si los hay aquí.
    .read = Solo leer
    .read-means = Ver tus series, sus imágenes y sus vídeos, y tus reservas.
    .allow = Permitir
    .deny = Rechazar
    .foot = Nunca ve tus claves. Puedes desconectarlo cuando quieras en Studio, en Cuenta.

invitation =
    .title = Únete a «{ $show }»
    .lead = { $by } ha invitado a { $email } a esta serie, con { role }.
    .accept = Aceptar
    .accept-by-signing-in = Iniciar sesión para aceptar
    .decline = Rechazar
    .someone-else = Has iniciado sesión como { $you }, y esta invitación es para { $email }. Para aceptarla, inicia sesión con esa dirección.
    .declined-title = Invitación rechazada
    .declined = No te unirás a «{ $show }». Si cambias de idea, pide a { $by } que vuelva a invitarte.
gone =
    .expired = Esta invitación ha caducado. Pide otra a quien te la envió.
    .declined = Esta invitación se rechazó.
    .accepted = Esta invitación ya se ha aceptado.
    .revoked = Esta invitación se ha retirado.

stop =
    .title = Dejar de recibir estos correos
    .lead = ¿Dejamos de escribir a { $email } sobre { $what }?
    .button = Dejar de recibirlos
    .done-title = Hecho
    .done = Ya no escribiremos a { $email } sobre { $what }. Si tienes cuenta, puedes volver a activarlos en Studio.
kind =
    .digest = las novedades del día
    .invitation = invitaciones a series
    .invitation_accepted = invitaciones aceptadas
    .access_request = solicitudes de acceso
    .access_granted = accesos concedidos
    .role_changed = cambios de rol
    .removed = series que dejan de compartirse
    .show_deleted = series eliminadas
    .ownership_offer = ofertas de propiedad
    .ownership_accepted = series traspasadas
    .comment = comentarios
    .mention = menciones
    .render_finished = vídeos terminados

## Refusals that a page can show, by their codes

refused-invalid_email = Eso no parece una dirección de correo.
refused-no_account = No hay ninguna cuenta con esa dirección. Pide una invitación a quien lleva este servicio.
refused-disabled = Esa cuenta está desactivada. Habla con quien lleva este servicio.
refused-signups_closed = Las altas están cerradas: por ahora no se admiten cuentas nuevas.
refused-signups_held = Las cuentas nuevas están en pausa hasta que haya más sitio. Tu dirección está en la lista de espera.
refused-no_waitlist = Este servicio no tiene lista de espera por ahora.
refused-waitlist_full = La lista de espera está llena. Vuelve a intentarlo otro día.
refused-rate_limited =
    { $count ->
        [one] Demasiados intentos. Vuelve a probar dentro de un minuto.
       *[other] Demasiados intentos. Vuelve a probar dentro de { $count } minutos.
    }
refused-mail_failed = No se ha podido enviar el código. Comprueba la dirección o avisa a quien lleva este servicio.
refused-wrong_code = Ese no es el código. Mira el correo más reciente; tras cinco fallos hay que pedir otro.
refused-code_expired = Ese código ha caducado. Pide otro.
refused-code_used = Ese código ya no sirve. Pide otro.
refused-no_code = No hay ningún código pendiente para esa dirección. Pide uno primero.
refused-invitation_gone = Esta invitación ya no sirve.
refused-sharing_off = En este servicio no se pueden compartir series por ahora.
refused-not_found = No hay nada en esta dirección.
refused-unavailable = El servicio no ha respondido. Vuelve a intentarlo dentro de un momento.
refused-internal = Algo ha fallado por nuestra parte. El registro del servicio dice qué.

## The booking desk

mail-desk-requested =
    .subject = { $studio } tiene tu solicitud
    .lead = Tu solicitud ha llegado a { $studio }. La hora no queda reservada hasta que respondan.
mail-desk-quoted =
    .subject = Un presupuesto de { $studio }
    .lead = { $studio } te ha enviado un presupuesto. Acéptalo para reservar la hora.
mail-desk-booked =
    .subject = Reserva confirmada en { $studio }
    .lead = Tu sesión en { $studio } está reservada.
mail-desk-declined =
    .subject = Reserva rechazada en { $studio }
    .lead = { $by } ha rechazado esta reserva en { $studio }.
mail-desk-cancelled =
    .subject = Reserva cancelada en { $studio }
    .lead = { $by } ha cancelado esta reserva en { $studio }.
mail-desk-moved =
    .subject = Reserva cambiada en { $studio }
    .lead = { $by } ha cambiado tu reserva en { $studio }. Ahora es:
mail-desk-completed =
    .subject = Tu sesión en { $studio } ha terminado
    .lead = Tu sesión en { $studio } ha terminado. Sus créditos están en Studio.
mail-desk-invited =
    .subject = Una sesión en { $studio }
    .lead = { $by } te ha invitado a una sesión en { $studio }.
mail-desk-uninvited =
    .subject = Ya no se te espera en { $studio }
    .lead = { $by } te ha quitado de esta sesión en { $studio }.
mail-desk-staff-requested =
    .subject = Una solicitud para { $studio }
    .lead = { $by } pide una hora en { $studio }.
mail-desk-staff-booked =
    .subject = Una nueva sesión en { $studio }
    .lead = { $by } ha reservado una sesión en { $studio }.
mail-desk-staff-declined =
    .subject = Un presupuesto rechazado en { $studio }
    .lead = { $by } ha rechazado vuestro presupuesto.
mail-desk-staff-cancelled =
    .subject = Una cancelación en { $studio }
    .lead = { $by } ha cancelado su reserva.
mail-desk-staff-moved =
    .subject = Una sesión cambiada en { $studio }
    .lead = { $by } ha cambiado su sesión. Ahora es:
mail-desk-member-guest =
    .subject = Ya eres cliente de { $studio }
    .lead = Ya puedes ver las salas y tarifas de { $studio } en Reelwright, y reservarlas.
mail-desk-member-staff =
    .subject = Ya eres del equipo de { $studio }
    .lead = Ya puedes responder a las solicitudes de { $studio } en Reelwright y llevar su calendario.
mail-desk-member-owner =
    .subject = Ya diriges { $studio }
    .lead = Ya diriges { $studio } en Reelwright. Entra con esta dirección para fijar su horario, sus salas y sus miembros.
mail-desk-parts = Interpretas a { $parts }
mail-desk-lines-attached = Tus frases van adjuntas.
mail-desk-lines-missing = No se han podido adjuntar tus frases. Pídeselas a { $by }.
date = { $weekday }, { $day } de { $month } de { $year }
weekday =
    { $count ->
        [1] lunes
        [2] martes
        [3] miércoles
        [4] jueves
        [5] viernes
        [6] sábado
       *[7] domingo
    }
month =
    { $count ->
        [1] enero
        [2] febrero
        [3] marzo
        [4] abril
        [5] mayo
        [6] junio
        [7] julio
        [8] agosto
        [9] septiembre
        [10] octubre
        [11] noviembre
       *[12] diciembre
    }
