package io.linkshard.create.platform.openapi;

import org.springframework.beans.factory.annotation.AnnotatedBeanDefinition;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.stereotype.Component;

/** Puts off making springdoc's beans until the description is first asked for, so that they do not slow the start. */
@Component
class LazySpringdoc implements BeanFactoryPostProcessor {
    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
        for (String name : beans.getBeanDefinitionNames()) {
            if (beans.getBeanDefinition(name) instanceof AnnotatedBeanDefinition bean
                    && bean.getMetadata().getClassName().startsWith("org.springdoc.")) {
                bean.setLazyInit(true);
            }
        }
    }
}
