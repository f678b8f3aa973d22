package io.linkshard.create.platform.runtime;

import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.core.type.AnnotatedTypeMetadata;

final class RoleCondition implements Condition {

    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
        if ("none".equals(context.getEnvironment().getProperty("link.roles"))) {
            return false;
        }
        ServiceRole role = metadata.getAnnotations().get(InRole.class).getEnum("value", ServiceRole.class);
        var roles = Binder.get(context.getEnvironment()).bind("link.roles", Bindable.setOf(ServiceRole.class));
        return !roles.isBound() || roles.get().contains(role);
    }
}
